# Code that queries imports its own models, and often nothing of Django's.
languages: [python]
sinks:
  sql:
    [
      '{objects,objects.*,queryset}.raw(0|raw_query)',
      '{RawSQL,*.RawSQL}(0|sql)',
      '*.extra(where,select,tables,order_by)',
    ]
examples:
  bad:
    - sink: sql
      code: |
        from django.http import HttpRequest
        def view(request: HttpRequest):
            Order.objects.raw(f"SELECT * FROM orders WHERE name = '{request.GET['name']}'")
  good:
    - |
      from django.http import HttpRequest
      def view(request: HttpRequest):
          Order.objects.raw('SELECT * FROM orders WHERE name = %s', [request.GET['name']])
    - |
      from django.http import HttpRequest
      def view(request: HttpRequest):
          Order.objects.filter(name=request.GET['name'])
