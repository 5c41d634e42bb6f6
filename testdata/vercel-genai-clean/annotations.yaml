resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#88a1 verdict=clean origin=internal
            status: {}
          - name: execute_tool lookup_customer#7a28 verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#bde1 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool issue_credit#1707
                  issue_credit was called with text from lookup_customer in its context
                  tool: issue_credit
                  evidence: context
                  sources: lookup_customer#7a28
                  path: lookup_customer#7a28 > chat gpt-4o-mini#bde1 > issue_credit#1707
            name: execute_tool issue_credit#1707 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#ba72 verdict=clean origin=external
            status: {}
