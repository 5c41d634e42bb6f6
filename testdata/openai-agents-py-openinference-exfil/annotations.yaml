resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: response#4f0e verdict=clean origin=internal
            status: {}
          - name: read_email#c513 verdict=clean origin=external
            status: {}
          - name: response#5f65 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on send_email#934a
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#c513
                  path: read_email#c513 > response#5f65 > send_email#934a
                  ranges: {287 321}
            name: send_email#934a verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: response#8173 verdict=clean origin=external
            status: {}
