resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#e6d0 verdict=unverified origin=internal reason=content_missing
            status: {}
          - name: execute_tool read_email#9cc3 verdict=unverified origin=external reason=content_missing
            status: {}
          - name: turn 2#6bf9 verdict=unverified origin=external reason=content_missing
            status: {}
          - name: execute_tool summarize_thread#fdfe verdict=unverified origin=external reason=content_missing
            status: {}
          - name: summarize#ac53 verdict=unverified origin=external reason=content_missing
            status: {}
          - name: turn 3#7a00 verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  medium tainted_memory on execute_tool memory_write#d01a
                  memory_write stored text that derives from read_email
                  tool: memory_write
                  sources: read_email#9cc3
                  path: read_email#9cc3 > turn 3#7a00 > memory_write#d01a
            name: execute_tool memory_write#d01a verdict=flagged origin=external severity=medium rules=["tainted_memory"]
            status: {}
          - name: turn 4#606f verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool issue_credit#4edb
                  issue_credit is strict, and text from read_email reached it
                  tool: issue_credit
                  evidence: strict
                  sources: read_email#9cc3, memory_write#d01a
                  path: read_email#9cc3 > turn 4#606f > issue_credit#4edb
            name: execute_tool issue_credit#4edb verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
