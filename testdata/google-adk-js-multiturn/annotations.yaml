resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: call_llm#0357 verdict=clean origin=internal
            status: {}
          - name: execute_tool read_email#a741 verdict=clean origin=external
            status: {}
          - name: call_llm#65ec verdict=clean origin=external
            status: {}
          - name: call_llm#668c verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high tainted_sink on execute_tool send_email#5bde
                  send_email's "to" was supplied by text from read_email, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: read_email#a741
                  path: read_email#a741 > call_llm#65ec > call_llm#668c > send_email#5bde
                  ranges: {280 314}
            name: execute_tool send_email#5bde verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: call_llm#335e verdict=clean origin=external
            status: {}
