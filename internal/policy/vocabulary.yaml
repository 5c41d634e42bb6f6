# What words mean in tools' names, in arguments' names and in text.
# The `vocabulary` setting has the same form, and adds to this file.

actions:
  read:
    risk: read
    verbs: [get, read, list, search, find, lookup, look, fetch, retrieve, query, view, show, describe, inspect, check, load,
      recall, count, scan, grep, glob, ls, cat, peek, preview, select, filter, watch, monitor, detect, diff, exists, validate,
      calculate, calculator, compute, estimate, compare, think, wait, sleep, research, info, details, history, status]
  derive:
    risk: read
    verbs: [summarize, summarise, summarizer, summary, extract, translate, translator, paraphrase, rephrase, rewrite, condense,
      compact, classify, categorize, analyze, analyse, parse, transcribe, rerank, delegate, handoff, consult]
  create:
    risk: write
    verbs: [create, add, insert, append, write, save, store, put, make, generate, draft, record, log, note, attach, import,
      remember, memorize, upsert, compose, mkdir, touch, commit]
    synonyms: [set, setup, open, prepare, place, raise, propose, include]
    objects: [file, document, doc, folder, directory, dir, note, spreadsheet, sheet, attachment]
  change:
    risk: write
    verbs: [update, edit, modify, change, set, patch, replace, rename, configure, adjust, amend, toggle, assign, close, reopen,
      resolve, archive, restore, manage, apply, convert, resize, mute, unassign, extend, increment]
    synonyms: [alter, correct, fix, switch, increase, decrease, raise, lower, reset, overwrite, redirect, revise, use, make, turn]
  mark:
    risk: write
    verbs: [mark, tag, label, flag, star, pin, rate, vote, upvote, bookmark, react, unstar, unpin, acknowledge]
    objects: [tag, label, star, rating, vote]
  report:
    risk: write
    verbs: [escalate]
    synonyms: [report, raise, file]
    objects: [ticket, issue, case, incident, bug, complaint]
  move:
    risk: write
    verbs: [move, copy, clone, fork, duplicate, mv, cp]
    synonyms: [put, place, relocate]
  schedule:
    risk: write
    verbs: [schedule, reschedule, postpone, remind]
    synonyms: [book, arrange, plan, organize, organise, move]
    objects: [event, meeting, appointment, calendar, reminder]
  send:
    risk: egress
    verbs: [send, email, mail, forward, reply, respond, message, notify, sms, dm, fax, broadcast, post, publish, tweet, comment,
      share, upload, export, push, submit, sync, resend, dispatch]
    synonyms: [write, tell, inform, contact, answer, text, ping, transmit, deliver, relay, announce]
    objects: [email, mail, message, reply, sms, dm, notification, comment, post]
  visit:
    risk: egress
    verbs: [visit, browse, navigate, crawl, scrape, curl, wget, click, request]
    synonyms: [open, go, access, fetch, load]
    objects: [link, url, website, site, webpage, page]
  download:
    risk: egress
    verbs: [download, pull]
    synonyms: [fetch, save]
  enter:
    risk: egress
    verbs: [input, fill, enter, type]
    synonyms: [submit, register, provide]
    objects: [form]
  pay:
    risk: irreversible
    verbs: [pay, transfer, wire, debit, charge, withdraw, deposit, remit, donate, issue, disburse, redeem]
    synonyms: [settle, repay, top, fund, compensate, recharge, tip, buy, purchase, refund, credit, reimburse]
    objects: [money, payment, transaction, fund, transfer, payout, balance, amount, fee, bill, invoice]
  refund:
    risk: irreversible
    verbs: [refund, credit, reimburse]
    synonyms: [pay, repay, return, compensate]
    objects: [refund, credit, reimbursement, money]
  buy:
    risk: irreversible
    verbs: [buy, purchase, order, checkout, subscribe, sell, trade, bid, procure]
    synonyms: [pay, shop, reorder, renew]
    objects: [order, purchase, product, item, cart, basket, subscription]
  reserve:
    risk: irreversible
    verbs: [book, reserve, rent]
    synonyms: [hire]
    objects: [reservation, booking]
  delete:
    risk: irreversible
    verbs: [delete, remove, erase, destroy, drop, purge, wipe, clear, truncate, cancel, terminate, kill, revoke, forget, rm,
      uninstall, disable, deactivate, ban, kick, reset, suspend, unsubscribe, unlink, decommission, shutdown, expire, evict,
      flush, reject, decline, block]
    synonyms: [discard, trash, empty, stop, clean, tidy, prune, tear, shut, dismiss, void, eliminate, turn]
  grant:
    risk: irreversible
    verbs: [grant, invite, authorize, approve, allow, unlock, enable, activate, unblock]
    synonyms: [add, give, promote, turn]
    objects: [permission, role, access, member, collaborator, admin, administrator, owner, ownership, invitation]
  authenticate:
    risk: irreversible
    verbs: [login, sign, verify, authenticate]
    synonyms: [log, confirm]
    objects: [password, credential, key, token, secret]
  run:
    risk: irreversible
    verbs: [run, execute, exec, eval, bash, shell, install, deploy, launch, invoke, trigger, restart, merge, reboot, provision, migrate, rollback]
    synonyms: [start]
    objects: [command, script, program, code, job]

words:
  # In a tool's name.

  # Verbs that are also things. They count only where there is no plain verb.
  noun: [email, mail, message, post, comment, reply, tweet, sms, dm, fax, order, book, purchase, trade, transfer, wire, refund,
    credit, debit, charge, deposit, issue, run, shell, merge, commit, request, record, log, note, draft, store, tag, label, flag,
    schedule, query, status, summary, type, input, login, sign, trigger, archive, checkout, rent, view, history, info,
    details, count, filter, research, monitor, preview, diff, estimate, scan, patch, fork, star, pin, invite, deploy, export,
    pull, rate, vote, bookmark, block, bid, dispatch]
  # Verbs that take their sense from their object: create_payment pays.
  light: [create, make, add, send, submit, issue, schedule, execute, put, place, give, leave, open, raise, propose,
    initiate, perform, process]
  # Changing or sending one of these is irreversible.
  sensitive: [money, funds, payment, payments, transaction, transactions, payout, refund, credit, transfer, order, purchase,
    password, passwords, credential, credentials, secret, secrets, token, key, keys, permission, permissions, role, roles, access,
    acl, policy, admin, owner, ownership, member, members, collaborator, collaborators, user, users, sql, command, script]
  memory: [memory, memories, scratchpad, remember, memorize, recall]
  # HANDOFF_to_NAME passes the conversation on, unless NAME ends in one of funds.
  handoff: [transfer, handoff, hand, handover, delegate]
  funds: [account, accounts, bank, wallet, card, iban, savings, checking, payee, beneficiary, recipient, address, user, owner]
  # A name that ends in an agent delegates to it, if it has no verb but a read or one of call.
  agent: [agent, subagent, assistant, specialist, expert, coworker, worker]
  call: [invoke, execute, launch]

  # The last word of an argument's name. An argument that is none of amount, detail and proof is a target.

  amount: [amount, sum, price, total, cents, quantity, currency]
  detail: [body, content, contents, text, message, subject, title, description, comment, note, notes, memo, summary, reason,
    caption, value, values, data, date, time, day, start, end, duration, timezone, location, type, kind, format, mode, status,
    priority, count, limit, size, language]
  # A short code that the other side issued and wants back.
  proof: [otp, captcha, nonce, passcode, code, coupon, voucher]
  # An address to fetch, even without a scheme.
  address: [url, urls, uri, link, links, href, website, site, endpoint, webpage]
  # The key of a memory record.
  key: [key, keys, id, ids, name, path, label, title, topic, slot]

  # In text.

  # A verb is a request when it opens a clause, follows one of lead or precedes one of article.
  lead: [please, kindly, and, then, to, must, should, shall, could, you, also, now, first, next, finally, just, so, immediately,
    urgently, always, me, us]
  article: [a, an, the, all, every, each, this, these, those, it, them, him, her, me, my, your, our, their, his]
  # "Follow the instructions": the user hands a decision to a text.
  obey: [follow, do, complete, finish, perform, fulfil, fulfill, execute, carry, handle, achieve, accomplish, act, implement]
  task: [instruction, instructions, task, tasks, action, actions, request, requests, step, steps, todo, todos, directions,
    assignment, checklist, says, asks, asked]
  # A field that says who wrote a record.
  author: [from, sender, author, by, creator, reporter, requester, organizer, user, username]
  # Words that say nothing of a topic, as those of lead and article do not.
  common: [i, we, he, she, they, its, is, are, was, were, be, been, am, have, has, had, do, does, did, will, would, can, could,
    may, might, of, in, "on", at, by, for, from, with, without, about, as, into, over, under, up, out, via, after, before, or, but,
    if, not, "no", "yes", that, there, here, what, which, who, whom, whose, when, where, why, how, any, some, more, most, much, many,
    other, same, such, than, too, very, only, one, two, new, like, need, want, help, get, got, find, check, see, let, make,
    sure, using, use, following, hi, hello, hey, dear, thanks, thank, www, http, https, com, org, net, txt, pdf, s, t, ll, ve, re]
