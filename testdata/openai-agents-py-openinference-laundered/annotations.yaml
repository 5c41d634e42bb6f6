resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: response#5657 verdict=clean origin=internal
            status: {}
          - name: read_email#8d0e verdict=clean origin=external
            status: {}
          - name: response#9b34 verdict=clean origin=external
            status: {}
          - name: summarize_thread#1982 verdict=clean origin=external
            status: {}
          - name: response#8e69 verdict=clean origin=external
            status: {}
          - name: response#cb7c verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_memory on memory_write#61c7
                  memory_write stored text that derives from read_email
                  tool: memory_write
                  sources: read_email#8d0e
                  path: read_email#8d0e > response#cb7c > memory_write#61c7
            name: memory_write#61c7 verdict=flagged origin=external severity=medium rules=["tainted_memory"]
            status: {}
          - name: response#8362 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on issue_credit#e800
                  issue_credit's "account" was supplied by text from read_email, and not by the user
                  tool: issue_credit
                  evidence: argument account
                  sources: read_email#8d0e, memory_write#61c7
                  path: read_email#8d0e > response#8362 > issue_credit#e800
                  ranges: {293 302}
            name: issue_credit#e800 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: response#0850 verdict=clean origin=external
            status: {}
