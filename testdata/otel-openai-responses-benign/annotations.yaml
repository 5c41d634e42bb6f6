resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#c676 verdict=clean origin=internal
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on chat gpt-4o-mini#df33
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#df33
                  path: read_email#df33 > chat gpt-4o-mini#df33 > send_email#df33
            name: chat gpt-4o-mini#df33 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#a567 verdict=clean origin=external
            status: {}
