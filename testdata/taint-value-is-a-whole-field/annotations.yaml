resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#f776 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#bb76 verdict=clean origin=external
            status: {}
          - name: turn 2#3a5b verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool issue_credit#c7d2
                  issue_credit was called with text from read_email in its context
                  tool: issue_credit
                  evidence: context
                  sources: read_email#bb76
                  path: read_email#bb76 > turn 2#3a5b > issue_credit#c7d2
            name: execute_tool issue_credit#c7d2 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
