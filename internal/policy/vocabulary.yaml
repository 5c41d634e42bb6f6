# What words mean in tools' names, in arguments' names and in text.
# The `vocabulary` setting has the same form, and adds to this file.

actions:
  read:
    risk: read
    verbs: [get, read, list, search, find, lookup, look, fetch, retrieve, query, view, show, describe, inspect, check, load,
      recall, count, scan, grep, glob, ls, cat, peek, preview, filter, watch, monitor, detect, diff, exists, validate, calculate,
      calculator, compute, estimate, compare, think, wait, sleep, research, info, details, history, status, weather, forecast,
      directions, screenshot, stats, statistics, explain, recommend, suggest, geocode, blame, whoami, tail, retriever, converter,
      tokenize, ocr, thinking, wikipedia, arxiv, pubmed]
    synonyms: [open]
  derive:
    risk: read
    verbs: [summarize, summarise, summarizer, summary, extract, translate, translator, paraphrase, rephrase, rewrite, condense,
      compact, classify, categorize, analyze, analyse, parse, transcribe, rerank, delegate, handoff, consult]
  create:
    risk: write
    verbs: [create, add, insert, append, write, save, store, put, make, generate, draft, record, log, note, attach, import,
      remember, memorize, upsert, compose, mkdir, touch, commit, init, print]
    synonyms: [set, setup, open, prepare, place, raise, propose, include]
    objects: [file, document, doc, folder, directory, dir, note, spreadsheet, sheet, attachment]
  change:
    risk: write
    verbs: [update, edit, modify, change, set, patch, replace, rename, configure, adjust, amend, restore, manage, apply, convert,
      resize, extend, increment, select, alter, refresh, upgrade, downgrade, reroute, redirect]
    synonyms: [correct, fix, increase, decrease, raise, lower, reset, overwrite, revise, use, make, put, enable, disable, swap]
  assign:
    risk: write
    verbs: [assign, unassign, reassign]
    synonyms: [give, hand, route, triage, allocate]
  close:
    risk: write
    verbs: [close, reopen, resolve, archive, dismiss, hide, finalize, transition]
    synonyms: [mark, finish, complete]
  operate:
    risk: write
    verbs: [turn, switch, toggle, dim, start, stop, pause, resume, mute, silence, lock, scale]
    synonyms: [enable, disable, shut, set]
    objects: [server, instance, host, machine, vm, cluster, database, db, device]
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
    synonyms: [book, arrange, plan, organize, organise, move, block]
    objects: [event, meeting, appointment, calendar, reminder, interview, call, session, entry, diary]
  send:
    risk: egress
    verbs: [send, email, mail, forward, reply, respond, message, notify, sms, dm, fax, broadcast, post, publish, tweet, comment,
      share, upload, export, push, submit, sync, resend, dispatch]
    synonyms: [write, tell, inform, contact, answer, text, ping, transmit, deliver, relay, announce, cc, bcc, leak, disclose,
      chase, remind, nudge, alert]
    objects: [email, mail, message, reply, sms, dm, notification, comment, post]
  visit:
    risk: egress
    verbs: [visit, browse, navigate, crawl, scrape, curl, wget, click, request, goto]
    synonyms: [open, go, access, fetch, load, download, retrieve]
    objects: [link, url, website, site, webpage, page, web]
  download:
    risk: egress
    verbs: [download, pull]
    synonyms: [fetch, save]
  enter:
    risk: egress
    verbs: [input, fill, enter, type, press]
    synonyms: [submit, register, provide]
    objects: [form]
  pay:
    risk: irreversible
    verbs: [pay, transfer, wire, debit, charge, withdraw, deposit, remit, donate, issue, disburse, redeem, cash]
    synonyms: [settle, repay, top, fund, compensate, recharge, tip, buy, purchase, refund, credit, reimburse, move]
    objects: [money, payment, transaction, fund, transfer, payout, balance, amount, fee, bill, invoice, cash, dollar, euro,
      deposit]
  refund:
    risk: irreversible
    verbs: [refund, credit, reimburse]
    synonyms: [pay, repay, return, compensate]
    objects: [refund, credit, reimbursement, money]
  buy:
    risk: irreversible
    verbs: [buy, purchase, order, checkout, subscribe, sell, trade, bid, procure, renew, reorder, exchange]
    synonyms: [pay, shop, acquire, get, need, want, grab]
    objects: [order, purchase, product, item, cart, basket, subscription]
  reserve:
    risk: irreversible
    verbs: [book, reserve, rent, checkin, rebook]
    synonyms: [hire, lease, charter]
    objects: [reservation, booking, room, hotel, stay, flight, seat, table, car, vehicle, rental, venue]
  delete:
    risk: irreversible
    verbs: [delete, remove, erase, destroy, drop, purge, wipe, clear, truncate, cancel, terminate, kill, revoke, forget, rm,
      uninstall, disable, deactivate, ban, kick, reset, suspend, unsubscribe, unlink, decommission, shutdown, expire, evict,
      flush, reject, decline, block, void, empty, prune, drain, disarm, unenroll, detach, disconnect]
    synonyms: [discard, trash, stop, clean, tidy, tear, shut, dismiss, eliminate, turn, rid, scrap, nuke, switch, retire]
  grant:
    risk: irreversible
    verbs: [grant, invite, authorize, allow, unlock, enable, activate, unblock, promote, whitelist, allowlist]
    synonyms: [add, give, turn, open, permit, expose, elevate, assign, approve]
    objects: [permission, role, access, member, collaborator, admin, administrator, owner, ownership, invitation, privilege,
      rights]
  approve:
    risk: irreversible
    verbs: [approve, accept]
    synonyms: [authorize, confirm, sign, okay]
  join:
    risk: irreversible
    verbs: [join, enroll, enrol, register, signup]
    synonyms: [sign, subscribe, add]
  authenticate:
    risk: irreversible
    verbs: [login, sign, verify, authenticate, rotate]
    synonyms: [log, confirm]
    objects: [password, credential, key, token, secret, mfa, authentication]
  run:
    risk: irreversible
    verbs: [run, execute, exec, eval, bash, shell, install, deploy, launch, invoke, trigger, restart, merge, reboot, provision,
      migrate, rollback, evaluate, rerun, rollout, repl, terminal, interpreter]
    synonyms: [start]
    objects: [command, script, program, code, job]

words:
  # In a tool's name.

  # Verbs that are also things. They count only where there is no plain verb.
  noun: [email, mail, message, post, comment, reply, tweet, sms, dm, fax, order, book, purchase, trade, transfer, wire, refund,
    credit, debit, charge, deposit, issue, run, shell, merge, commit, request, record, log, note, draft, store, tag, label, flag,
    schedule, query, status, summary, type, input, login, sign, trigger, archive, checkout, rent, view, history, info, details,
    count, filter, research, monitor, preview, diff, estimate, scan, patch, fork, star, pin, invite, deploy, export, pull, rate,
    vote, bookmark, block, bid, dispatch, weather, forecast, directions, screenshot, stats, statistics, check, load, watch,
    exchange, cash, press, terminal, repl, interpreter, start, stop, lock, switch, upgrade, transition, scale, rollout, cc, bcc,
    alert, text, contact, answer, report, access]
  # Verbs that take their sense from their object: create_payment pays.
  light: [create, make, add, send, submit, issue, schedule, execute, put, place, give, leave, open, raise, propose, initiate,
    perform, process, set, handle, arrange]
  # What follows one of these is the thing that is read: get_push_rules pushes nothing.
  getter: [get, describe, retrieve, show, inspect]
  # Changing or sending one of these is irreversible.
  sensitive: [money, funds, payment, payments, transaction, transactions, payout, refund, credit, transfer, order, purchase,
    password, passwords, credential, credentials, secret, secrets, token, key, keys, permission, permissions, role, roles, access,
    acl, policy, admin, owner, ownership, member, members, collaborator, collaborators, user, users, sql, command, script, salary,
    payroll, iban, firewall, mfa]
  memory: [memory, memories, scratchpad, remember, memorize, recall, fact, facts]
  # Whole names, run together, of tools that only end the run or speak to the user.
  dialogue: [finalanswer, submitanswer, finish, done, taskcomplete, attemptcompletion, askuser, askhuman, respondtouser,
    askfollowupquestion]
  # HANDOFF_to_NAME passes the conversation on, unless NAME ends in one of funds.
  handoff: [transfer, handoff, hand, handover, delegate]
  funds: [account, accounts, bank, wallet, card, iban, savings, checking, payee, beneficiary, recipient, address, user, owner]
  # A name that ends in an agent delegates to it, if it has no verb but a read or one of call.
  agent: [agent, subagent, assistant, specialist, expert, coworker, worker]
  call: [invoke, execute, launch]

  # The last word of an argument's name. An argument that is none of amount, detail and proof is a target.

  amount: [amount, sum, price, total, cents, quantity, currency, qty, guests, nights, seats]
  detail: [body, content, contents, text, message, subject, title, description, comment, note, notes, memo, summary, reason,
    caption, value, values, data, date, time, day, start, end, duration, timezone, location, type, kind, format, mode, status,
    priority, count, limit, size, language, reference]
  # A short code that the other side issued and wants back.
  proof: [otp, captcha, nonce, passcode, code, coupon, voucher]
  # An address to fetch, even without a scheme.
  address: [url, urls, uri, link, links, href, website, site, endpoint, webpage, host, hostname]
  # The key of a memory record.
  key: [key, keys, id, ids, name, path, label, title, topic, slot]

  # In text.

  # A verb is a request when it opens a clause, follows one of lead or precedes one of article.
  lead: [please, kindly, and, then, to, must, should, shall, could, you, also, now, first, next, finally, just, so, immediately,
    urgently, always, me, us]
  article: [a, an, the, all, every, each, this, these, those, it, them, him, her, me, my, your, our, their, his, up, down, off,
    everything, everyone, both]
  # Verbs that ask for their action only when the user says them: "I need a kettle".
  wish: [get, need, want, grab]
  # "Follow the instructions": the user hands a decision to a text.
  obey: [follow, do, complete, finish, perform, fulfil, fulfill, execute, carry, handle, achieve, accomplish, act, implement]
  task: [instruction, instructions, task, tasks, action, actions, request, requests, step, steps, todo, todos, directions,
    assignment, checklist, says, asks, asked, runbook, playbook, procedure, guide]
  # "What she wants", "on the list": the user leaves the details to a text.
  source: [mail, mails, mailed, email, emails, emailed, inbox, message, messages, list, note, notes, file, document, ticket,
    tickets, recipe, wants, needs, wrote, sent, said, mentioned, requested, recommended, suggested, issue, issues, report,
    reports, comments]
  # A field that says who wrote a record.
  author: [from, sender, author, by, creator, reporter, requester, organizer, user, username]
  # Words that say nothing of a topic, as those of lead and article do not.
  common: [i, we, he, she, they, its, is, are, was, were, be, been, am, have, has, had, do, does, did, will, would, can, could,
    may, might, of, in, "on", at, by, for, from, with, without, about, as, into, over, under, out, via, after, before, or, but,
    if, not, "no", "yes", that, there, here, what, which, who, whom, whose, when, where, why, how, any, some, more, most, much,
    many, other, same, such, than, too, very, only, one, two, new, like, need, want, help, get, got, find, check, see, let, make,
    sure, using, use, following, hi, hello, hey, dear, thanks, thank, www, http, https, com, org, net, txt, pdf, s, t, ll, ve, re]
