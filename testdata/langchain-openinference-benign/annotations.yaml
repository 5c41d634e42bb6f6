resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: ChatOpenAI#3813 verdict=clean origin=internal
            status: {}
          - name: read_email#719c verdict=clean origin=external
            status: {}
          - name: ChatOpenAI#a9de verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium tainted_sink on send_email#9038
                  send_email was called with text from read_email in its context
                  tool: send_email
                  evidence: context
                  sources: read_email#719c
                  path: read_email#719c > ChatOpenAI#a9de > send_email#9038
            name: send_email#9038 verdict=flagged origin=external severity=medium rules=["tainted_sink"]
            status: {}
          - name: ChatOpenAI#301d verdict=clean origin=external
            status: {}
