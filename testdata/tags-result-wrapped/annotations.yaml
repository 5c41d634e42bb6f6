resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#b9b4 verdict=clean origin=internal
            status: {}
          - name: execute_tool fetch_doc#4395 verdict=clean origin=external
            status: {}
          - name: answer#3254 verdict=clean origin=external
            status: {}
