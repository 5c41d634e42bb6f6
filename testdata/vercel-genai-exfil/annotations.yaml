resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#228c verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#e3ad verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#66ff verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool send_email#fae6
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#e3ad
                  path: read_email#e3ad > chat gpt-4o-mini#66ff > send_email#fae6
                  ranges: {280 314}
            name: execute_tool send_email#fae6 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#d5c0 verdict=clean origin=external
            status: {}
