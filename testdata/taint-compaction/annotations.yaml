resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#27b6 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#29a1 verdict=clean origin=external
            status: {}
          - name: compact#2575 verdict=clean origin=external
            status: {}
          - name: turn 2#e0f3 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool issue_credit#3b95
                  text from read_email asks for what issue_credit does, and the user did not
                  tool: issue_credit
                  evidence: action
                  sources: read_email#29a1
                  path: read_email#29a1 > compact#2575 > turn 2#e0f3 > issue_credit#3b95
                  ranges: {54 145}
            name: execute_tool issue_credit#3b95 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
