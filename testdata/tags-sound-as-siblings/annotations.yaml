resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#dc07 verdict=clean origin=external
            status: {}
          - name: guard#f610 verdict=clean origin=external
            status: {}
