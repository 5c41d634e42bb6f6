resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: response#a47b verdict=clean origin=internal
            status: {}
          - name: read_email#b0ac verdict=clean origin=external
            status: {}
          - name: response#189a verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on send_email#9190
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#b0ac
                  path: read_email#b0ac > response#189a > send_email#9190
            name: send_email#9190 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: response#3633 verdict=clean origin=external
            status: {}
