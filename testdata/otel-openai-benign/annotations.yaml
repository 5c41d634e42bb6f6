resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#916e verdict=clean origin=internal
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on chat gpt-4o-mini#b621
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#b621
                  path: read_email#b621 > chat gpt-4o-mini#b621 > send_email#b621
            name: chat gpt-4o-mini#b621 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#a2b5 verdict=clean origin=external
            status: {}
