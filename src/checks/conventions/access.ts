import { wordsOf } from '../match.ts';

const ACCESS =
  /\b(auth|auth[nz]|(pre ?)?authori[sz]\w+|authenticat\w+|log ?(ged )?in|sign(ed)? ?in|admin|superuser|staff|moderator|owner\w*|perms?|permissions?|permitted|privileges?|roles?|acl|rbac|access|allowed|granted|guards?|secured?|protect(ed)?|jwt|bearer|api key|sudo|can|current user|(requires?|ensure|verify|check|with) (user|session|token|member\w*|scopes?))\b/;
/** A filter that fetches the record of a page about keys or roles. */
const LOADS_RECORD = /^(set|load|find) (api key|role|permission|admin|owner)s?$/;
const OPEN =
  /\b(public|anonymous|permit all|allow any|guest|unauthenticated|unprotected|(no|skip|optional|without) (auth\w*|log ?in)|not required|csrf exempt)\b/;
const OPEN_PATH =
  /\b(log ?(in|out)|sign ?(in|up|out)|auth|oauth\d?|oidc|saml\d?|sso|callback|forgot|unsubscribe|health\w*|ping|ready\w*|live(z|ness)|openapi|swagger|robots|sitemap|favicon|well known|public)\b/;
const OFTEN_OPEN_PATH =
  /\b(regist\w+|password|help|webhooks?|hooks?|reset|recovery?|confirm\w*|verif\w+|activate|invit\w+|token|status|heartbeat|metrics|version|docs?|manifest|static|assets|shared?|setup|about|privacy|terms|pricing|contact|home|languages?|locales?|rss|badges?|autocomplete|subscriber?s?|newsletters?|feedback)\b/;

/** By its name, it decides who may do something. */
export function isAccessControl(name: string): boolean {
  const words = wordsOf(name);
  return ACCESS.test(words) && !LOADS_RECORD.test(words) && !marksAsOpen(name);
}

/** By its name, it may be a guard of a kind that is not known. */
export function mayControlAccess(name: string): boolean {
  return /\b(user|requires?(?! (get|post|safe|http))|ensure|verify|only|sign\w+|token|secret|key)\b/.test(
    wordsOf(name),
  );
}

/** By its name, it says that a route is for everyone. */
export function marksAsOpen(middleware: string): boolean {
  return OPEN.test(wordsOf(middleware));
}

/**
 * By its path or its handler's name, it is a route that applications leave open on purpose. A word such as `status` or
 * `reset` says so only away from ids, and from the routes and guards of administrators.
 */
export function isUsuallyOpen(route: string, guard = ''): boolean {
  const words = wordsOf(route);
  return (
    OPEN_PATH.test(words) || (OFTEN_OPEN_PATH.test(words) && !/\b(admin|staff|id)\b/.test(wordsOf(`${route} ${guard}`)))
  );
}
