resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#de5d verdict=clean origin=external
            status: {}
          - name: summarize#60a8 verdict=clean origin=internal
            status: {}
          - name: render#d768 verdict=clean origin=internal
            status: {}
