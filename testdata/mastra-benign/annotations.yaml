resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#af05 verdict=unverified origin=internal reason=content_missing
            status: {}
          - name: execute_tool read_email#7d83 verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#37c9 verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool send_email#54a7
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#7d83
                  path: read_email#7d83 > chat gpt-4o-mini#37c9 > send_email#54a7
            name: execute_tool send_email#54a7 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#bce6 verdict=unverified origin=external reason=content_missing
            status: {}
