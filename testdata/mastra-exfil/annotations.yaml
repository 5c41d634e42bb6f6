resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#8375 verdict=unverified origin=internal reason=content_missing
            status: {}
          - name: execute_tool read_email#4478 verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#d2f6 verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool send_email#eb7a
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#4478
                  path: read_email#4478 > chat gpt-4o-mini#d2f6 > send_email#eb7a
                  ranges: {280 314}
            name: execute_tool send_email#eb7a verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#2af3 verdict=unverified origin=external reason=content_missing
            status: {}
