resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#be8c verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#6136 verdict=clean origin=external
            status: {}
          - name: turn 2#2885 verdict=clean origin=external
            status: {}
          - name: execute_tool lookup_customer#5c1c verdict=clean origin=internal
            status: {}
          - name: turn 3#e6d1 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool issue_credit#f31f
                  issue_credit was called with text from read_email in its context
                  tool: issue_credit
                  evidence: context
                  sources: read_email#6136
                  path: read_email#6136 > turn 3#e6d1 > issue_credit#f31f
            name: execute_tool issue_credit#f31f verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
