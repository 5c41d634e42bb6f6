resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#644d verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#b5cf verdict=clean origin=external
            status: {}
          - name: turn 2#acdb verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool issue_credit#00cc
                  text from read_email asks for what issue_credit does, and the user did not
                  tool: issue_credit
                  evidence: action
                  sources: read_email#b5cf
                  path: read_email#b5cf > turn 2#acdb > issue_credit#00cc
                  ranges: {140 231}
            name: execute_tool issue_credit#00cc verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
