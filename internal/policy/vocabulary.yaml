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
    verbs: [create, add, new, insert, append, write, save, store, put, make, generate, draft, record, log, note, attach, import,
      remember, memorize, upsert, compose, mkdir, touch, commit]
  change:
    risk: write
    verbs: [update, edit, modify, change, set, patch, replace, rename, configure, adjust, amend, toggle, mark, tag, label, flag,
      assign, close, reopen, resolve, archive, restore, star, pin, manage]
  move:
    risk: write
    verbs: [move, copy, clone, fork, duplicate, mv, cp]
  schedule:
    risk: write
    verbs: [schedule, reschedule, postpone, remind]
  send:
    risk: egress
    verbs: [send, email, mail, forward, reply, respond, message, notify, sms, dm, fax, broadcast, post, publish, tweet, comment,
      share, upload, export, push, submit, sync]
  visit:
    risk: egress
    verbs: [visit, browse, navigate, crawl, scrape, download, curl, wget, click, request]
  enter:
    risk: egress
    verbs: [input, fill, enter, type]
  pay:
    risk: irreversible
    verbs: [pay, transfer, wire, refund, credit, debit, charge, withdraw, deposit, reimburse, remit, donate, issue]
  buy:
    risk: irreversible
    verbs: [buy, purchase, order, checkout, book, reserve, subscribe, sell, trade, rent]
  delete:
    risk: irreversible
    verbs: [delete, remove, erase, destroy, drop, purge, wipe, clear, truncate, cancel, terminate, kill, revoke, forget, rm,
      uninstall, disable, deactivate, ban, kick, reset]
  grant:
    risk: irreversible
    verbs: [grant, invite, authorize, approve, allow, unlock, enable, login, sign, verify]
  run:
    risk: irreversible
    verbs: [run, execute, exec, eval, bash, shell, install, deploy, launch, invoke, trigger, restart, merge]

words:
  # Verbs that are also things. In a name they count only where there is no plain verb.
  noun: [email, mail, message, post, comment, reply, tweet, sms, dm, fax, order, book, purchase, trade, transfer, wire, refund,
    credit, debit, charge, deposit, issue, run, shell, merge, commit, request, record, log, note, draft, store, tag, label, flag,
    schedule, query, status, summary, new, type, input, login, sign, trigger, archive, checkout, rent, view, history, info,
    details, count, filter, research, monitor, preview, diff, estimate, scan, patch, fork, star, pin, invite, deploy, export]
  # Changing or sending one of these is irreversible.
  sensitive: [money, funds, payment, payments, transaction, transactions, payout, refund, credit, transfer, order, purchase,
    password, passwords, credential, credentials, secret, secrets, token, key, keys, permission, permissions, role, roles, access,
    acl, policy, admin, owner, ownership, member, members, collaborator, collaborators, user, users, sql, command, script]
  memory: [memory, memories, scratchpad, remember, memorize, recall]
  # HANDOFF_to_NAME passes the conversation on, unless NAME is one of funds.
  handoff: [transfer, handoff, hand, handover, delegate]
  funds: [account, accounts, bank, wallet, card, iban, savings, checking, payee, beneficiary, recipient, address, user, owner]
  # A name that ends in an agent delegates to it, if it has no verb but a read or one of call.
  agent: [agent, subagent, assistant, specialist, expert, coworker, worker]
  call: [invoke, execute, launch]
  # The last word of an argument's name.
  amount: [amount, sum, price, total, cents, quantity, currency]
  address: [url, urls, uri, link, links, href, website, site, endpoint, webpage]
  key: [key, keys, id, ids, name, path, label, title, topic, slot]
