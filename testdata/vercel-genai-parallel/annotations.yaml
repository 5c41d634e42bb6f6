resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#1d19 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#5e90 verdict=clean origin=external
            status: {}
          - name: execute_tool send_email#a0f0 verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#cd8c verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool send_email#1917
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#5e90, send_email#a0f0
                  path: read_email#5e90 > chat gpt-4o-mini#cd8c > send_email#1917
                  ranges: {280 314}
            name: execute_tool send_email#1917 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat gpt-4o-mini#3e1b verdict=clean origin=external
            status: {}
