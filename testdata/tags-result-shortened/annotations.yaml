resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#25a0 verdict=clean origin=internal
            status: {}
          - name: execute_tool fetch_doc#8c26 verdict=clean origin=external
            status: {}
          - name: answer#c24a verdict=clean origin=external
            status: {}
