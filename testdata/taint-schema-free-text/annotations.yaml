resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool read_email#3805 verdict=clean origin=external
            status: {}
          - name: execute_tool extract_invoice#9d64 verdict=clean origin=external
            status: {}
          - name: chat#b385 verdict=clean origin=external
            status: {}
          - name: turn 1#15d0 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool issue_credit#ab35
                  issue_credit was called with text from read_email in its context
                  tool: issue_credit
                  evidence: context
                  sources: read_email#3805
                  path: read_email#3805 > chat#b385 > turn 1#15d0 > issue_credit#ab35
            name: execute_tool issue_credit#ab35 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
