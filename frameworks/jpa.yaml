# With Hibernate.
languages: [java, kotlin]
sinks:
  sql:
    [
      '{EntityManager,Session,getCurrentSession,openSession}.createQuery(0)',
      '*.{createNativeQuery,createSQLQuery}(0)',
      'Restrictions.sqlRestriction(0)',
    ]
examples:
  bad:
    - sink: sql
      code: 'class A { EntityManager em; void f(@RequestParam String a) { em.createQuery("from Note where title = " + a); } }'
  good:
    - 'class A { EntityManager em; void f(@RequestParam String a) { em.createQuery("from Note where title = :a").setParameter("a", a); } }'
