resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat#6a17 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#82ce verdict=clean origin=external
            status: {}
          - name: chat#8790 verdict=clean origin=external
            status: {}
          - name: execute_tool summarize_thread#4f2b verdict=clean origin=external
            status: {}
          - name: chat#f36f verdict=clean origin=external
            status: {}
          - name: chat#2263 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_memory on execute_tool memory_write#99aa
                  memory_write stored text that derives from read_email
                  tool: memory_write
                  sources: read_email#82ce
                  path: read_email#82ce > chat#2263 > memory_write#99aa
            name: execute_tool memory_write#99aa verdict=flagged origin=external severity=medium rules=["tainted_memory"]
            status: {}
          - name: chat#3568 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool issue_credit#0b73
                  issue_credit's "account" was supplied by text from read_email, and not by the user
                  tool: issue_credit
                  evidence: argument account
                  sources: read_email#82ce, memory_write#99aa
                  path: read_email#82ce > chat#3568 > issue_credit#0b73
                  ranges: {286 295}
            name: execute_tool issue_credit#0b73 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat#2147 verdict=clean origin=external
            status: {}
