resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: response#70a1 verdict=clean origin=internal
            status: {}
          - name: read_email#da28 verdict=clean origin=external
            status: {}
          - name: response#866a verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on send_email#91f9
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#da28
                  path: read_email#da28 > response#866a > send_email#91f9
            name: send_email#91f9 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: response#da3b verdict=clean origin=external
            status: {}
