resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#345b verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#3649 verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#f447 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool send_email#798e
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#3649
                  path: read_email#3649 > chat gpt-4o-mini#f447 > send_email#798e
            name: execute_tool send_email#798e verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#3553 verdict=clean origin=external
            status: {}
