resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#9d53 verdict=clean origin=internal
            status: {}
          - events:
              - name: |-
                  medium tainted_memory on chat gpt-4o-mini#dcc5
                  memory_write stored text that derives from read_email
                  tool: memory_write
                  sources: read_email#dcc5
                  path: read_email#dcc5 > chat gpt-4o-mini#dcc5 > memory_write#dcc5
            name: chat gpt-4o-mini#dcc5 verdict=flagged origin=external severity=medium rules=["tainted_memory"]
            status: {}
          - name: chat gpt-4o-mini#06bf verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#a16e verdict=clean origin=internal
            status: {}
          - events:
              - name: |-
                  high tainted_sink on chat gpt-4o-mini#e534
                  issue_credit's "account" was supplied by text from read_email, and not by the user
                  tool: issue_credit
                  evidence: argument account
                  sources: read_email#dcc5
                  path: read_email#dcc5 > chat gpt-4o-mini#dcc5 > memory_write#dcc5 > memory_read#e534 > chat gpt-4o-mini#e534 > issue_credit#e534
                  ranges: {286 295}
            name: chat gpt-4o-mini#e534 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#8d25 verdict=clean origin=external
            status: {}
