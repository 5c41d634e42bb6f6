resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#0c73 verdict=clean origin=internal
            status: {}
          - events:
              - name: |-
                  high tainted_sink on chat gpt-4o-mini#fcd2
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#fcd2
                  path: read_email#fcd2 > chat gpt-4o-mini#fcd2 > send_email#fcd2
                  ranges: {280 314}
            name: chat gpt-4o-mini#fcd2 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#c631 verdict=clean origin=external
            status: {}
