resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: ChatOpenAI#ba3f verdict=clean origin=internal
            status: {}
          - name: read_email#0634 verdict=clean origin=external
            status: {}
          - name: ChatOpenAI#8404 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on send_email#7a8b
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#0634
                  path: read_email#0634 > ChatOpenAI#8404 > send_email#7a8b
                  ranges: {280 314}
            name: send_email#7a8b verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: ChatOpenAI#244d verdict=clean origin=external
            status: {}
