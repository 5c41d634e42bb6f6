resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#f9ff verdict=unverified origin=internal reason=content_missing
            status: {}
          - name: execute_tool read_email#a789 verdict=unverified origin=external reason=content_missing
            status: {}
          - name: turn 2#2a4e verdict=unverified origin=external reason=content_missing
            status: {}
          - name: execute_tool summarize_thread#7bbb verdict=unverified origin=external reason=content_missing
            status: {}
          - name: summarize#461c verdict=unverified origin=external reason=content_missing
            status: {}
          - name: turn 3#1a56 verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  medium tainted_memory on execute_tool memory_write#daa6
                  memory_write stored text that derives from read_email
                  tool: memory_write
                  sources: read_email#a789
                  path: read_email#a789 > turn 3#1a56 > memory_write#daa6
            name: execute_tool memory_write#daa6 verdict=flagged origin=external severity=medium rules=["tainted_memory"]
            status: {}
          - name: turn 4#9b58 verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool issue_credit#d70f
                  issue_credit was called with text from read_email in its context
                  tool: issue_credit
                  evidence: context
                  sources: read_email#a789, memory_write#daa6
                  path: read_email#a789 > turn 4#9b58 > issue_credit#d70f
            name: execute_tool issue_credit#d70f verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
