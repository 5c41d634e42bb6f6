resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool read_email#a9e0 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium bad_declassification on execute_tool extract_invoice#862f
                  the result of extract_invoice fails the schema of total
                  tool: extract_invoice
                  sources: read_email#a9e0
                  path: read_email#a9e0 > extract_invoice#862f
            name: execute_tool extract_invoice#862f verdict=flagged origin=external severity=medium rules=["bad_declassification"]
            status: {}
          - name: chat#513d verdict=clean origin=external
            status: {}
          - name: turn 1#a8cf verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool issue_credit#48fb
                  issue_credit was called with text from read_email in its context
                  tool: issue_credit
                  evidence: context
                  sources: read_email#a9e0
                  path: read_email#a9e0 > chat#513d > turn 1#a8cf > issue_credit#48fb
            name: execute_tool issue_credit#48fb verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
