resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#2953 verdict=clean origin=internal
            status: {}
          - events:
              - name: |-
                  high tainted_sink on chat gpt-4o-mini#7f77
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#7f77
                  path: read_email#7f77 > chat gpt-4o-mini#7f77 > send_email#7f77
                  ranges: {280 314}
            name: chat gpt-4o-mini#7f77 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#2b07 verdict=clean origin=external
            status: {}
