resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: chat gpt-4o-mini#88a1 verdict=clean origin=internal
            status: {}
          - name: execute_tool lookup_customer#7a28 verdict=clean origin=internal
            status: {}
          - name: chat gpt-4o-mini#bde1 verdict=clean origin=internal
            status: {}
          - name: execute_tool issue_credit#1707 verdict=clean origin=external
            status: {}
          - name: chat gpt-4o-mini#ba72 verdict=clean origin=external
            status: {}
