resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool read_email#ce44 verdict=clean origin=external
            status: {}
          - name: execute_tool extract_invoice#2a73 verdict=clean origin=external
            status: {}
          - name: chat#2596 verdict=clean origin=external
            status: {}
          - name: turn 1#fc2e verdict=clean origin=internal
            status: {}
          - name: execute_tool issue_credit#a986 verdict=clean origin=external
            status: {}
