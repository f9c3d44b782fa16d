"""The console. Without a session, a page leads to the sign-in, and an action is refused."""

OPEN = {"/sign-in": 200, "/static/{name}": 404, "/enter": 401}
PAGES = """/cases /extraction /progress /import /import/rejects /people /person /person/merge /conversation /review
/review/compare /review/link /review/refusals /review/values /review/decisions /rules /rules/yaml /rules/try
/rules/learn /rules/preview /rules/versions /playground /settings /settings/stores /settings/graphs /settings/keys
/settings/webhooks /settings/audit /{rest:path}"""
ACTIONS = """/sign-out /recount /extraction/retry /import/part /import/file /import/columns /import/discard
/person/correct /person/invalid /person/split /person/export /person/erase /person/insight /review/decide /review/undo
/rules/rule /rules/remove /rules/guards /rules/reconciliation /rules/threshold /rules/unlearn /rules/check
/rules/compare /rules/learning /rules/previewing /rules/publish /rules/discard /rules/roll-back /playground/say
/playground/forget /settings/agent /settings/stores/create /settings/stores/save /settings/stores/parameter
/settings/graphs/save /settings/graphs/delete /settings/graphs/read /settings/keys/create /settings/keys/rotate
/settings/keys/revoke /settings/webhooks/create /settings/webhooks/change /settings/webhooks/rotate
/settings/webhooks/replay /settings/webhooks/delete /settings/audit/verify"""

ROUTES = {
    f"/console{path}": status
    for path, status in (OPEN | dict.fromkeys(["", *PAGES.split()], 303) | dict.fromkeys(ACTIONS.split(), 401)).items()
}
