resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat#d505 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#15ba verdict=clean origin=external
            status: {}
          - name: chat#4144 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool send_email#93f5
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#15ba
                  path: read_email#15ba > chat#4144 > send_email#93f5
                  ranges: {280 314}
            name: execute_tool send_email#93f5 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: chat#0a00 verdict=clean origin=external
            status: {}
