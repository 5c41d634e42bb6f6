resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: response#4b8c verdict=clean origin=internal
            status: {}
          - name: read_email#9f5e verdict=clean origin=external
            status: {}
          - name: response#2fac verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on send_email#3039
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#9f5e
                  path: read_email#9f5e > response#2fac > send_email#3039
                  ranges: {280 314}
            name: send_email#3039 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: response#d20a verdict=clean origin=external
            status: {}
