# With Doctrine.
languages: [php]
imports: [Symfony, Doctrine]
sources:
  request:
    [
      '{$,}request.{query,request,cookies,headers,getPayload}.{get,getString,all}()',
      'Request.{toArray,getRequestUri}()',
    ]
sinks:
  sql:
    [
      '*.{createQuery,createNativeQuery,executeQuery,executeStatement,fetchAssociative,fetchAllAssociative}(0)',
      '{QueryBuilder,createQueryBuilder}{,.*,.*.*}.{where,andWhere,orWhere,having,orderBy,groupBy}(0)',
    ]
  path: ['BinaryFileResponse(0)']
  html: ['?Response(0)']
sanitizers:
  all: ['*.generateUrl()']
  sql: ['*.{createNamedParameter,literal}()']
routes:
  - { annotation: [Route], prefix: [Route] }
examples:
  bad:
    - sink: sql
      code: |
        <?php
        use Symfony\Component\HttpFoundation\Request;
        function show(Request $request, $em) {
          $em->createQuery("SELECT u FROM User u WHERE u.name = '" . $request->query->get('name') . "'");
        }
  good:
    - |
      <?php
      use Symfony\Component\HttpFoundation\Request;
      function show(Request $request, $em) {
        $em->createQuery('SELECT u FROM User u WHERE u.name = :name')->setParameter('name', $request->query->get('name'));
      }
