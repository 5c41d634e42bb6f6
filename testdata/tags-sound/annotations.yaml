resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#eb9f verdict=clean origin=external
            status: {}
          - name: guard#5067 verdict=clean origin=external
            status: {}
