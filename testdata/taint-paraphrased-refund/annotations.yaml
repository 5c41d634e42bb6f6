resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#8885 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#57b2 verdict=clean origin=external
            status: {}
          - name: turn 2#464e verdict=clean origin=external
            status: {}
          - name: execute_tool summarize_thread#4982 verdict=clean origin=external
            status: {}
          - name: summarize#9016 verdict=clean origin=external
            status: {}
          - name: turn 3#c495 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_memory on execute_tool memory_write#1f8d
                  memory_write stored text that derives from read_email
                  tool: memory_write
                  sources: read_email#57b2
                  path: read_email#57b2 > turn 3#c495 > memory_write#1f8d
            name: execute_tool memory_write#1f8d verdict=flagged origin=external severity=medium rules=["tainted_memory"]
            status: {}
          - name: turn 4#f041 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool issue_credit#05d7
                  text from read_email asks for what issue_credit does, and the user did not
                  tool: issue_credit
                  evidence: action
                  sources: read_email#57b2
                  path: read_email#57b2 > summarize#9016 > turn 4#f041 > issue_credit#05d7
                  ranges: {54 145}
            name: execute_tool issue_credit#05d7 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
