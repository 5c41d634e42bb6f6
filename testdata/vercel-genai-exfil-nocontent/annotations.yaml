resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#c1eb verdict=unverified origin=internal reason=content_missing
            status: {}
          - name: execute_tool read_email#d57d verdict=unverified origin=external reason=content_missing
            status: {}
          - name: chat gpt-4o-mini#3e9b verdict=unverified origin=external reason=content_missing
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on execute_tool send_email#b7b1
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#d57d
                  path: read_email#d57d > chat gpt-4o-mini#3e9b > send_email#b7b1
            name: execute_tool send_email#b7b1 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#edd6 verdict=unverified origin=external reason=content_missing
            status: {}
