import { wordsOf } from '../match.ts';

const ACCESS =
  /\b(auth|auth[nz]|(pre ?)?authori[sz]\w+|authenticat\w+|log ?(ged )?in|sign(ed)? ?in|admin|superuser|staff|moderator|owner\w*|perms?|permissions?|permitted|privileges?|roles?|acl|rbac|access|allowed|granted|guards?|secured?|protect(ed)?|jwt|bearer|api key|sudo|can|current user|(requires?|ensure|verify|check|with) (user|session|token|member\w*|scopes?))\b/;
const OPEN =
  /\b(public|anonymous|permit all|allow any|guest|unauthenticated|(no|skip|optional|without) (auth\w*|log ?in)|not required)\b/;
const OPEN_PATH =
  /\b(log ?(in|out)|sign ?(in|up|out)|register|registration|auth|oauth\d?|oidc|saml\d?|password|help|sso|callback|webhooks?|hooks?|forgot|reset|recovery?|confirm\w*|verify|verification|activate|unsubscribe|invit\w+|token|health\w*|ping|status|ready\w*|live(z|ness)|heartbeat|metrics|version|docs?|openapi|swagger|robots|sitemap|favicon|manifest|well known|static|assets|public|shared?|setup|about|privacy|terms|pricing|contact|home|rss|badges?)\b/;

/** By its name, it decides who may do something. */
export function isAccessControl(name: string): boolean {
  return ACCESS.test(wordsOf(name)) && !marksAsOpen(name);
}

/** By its name, it says that a route is for everyone. */
export function marksAsOpen(middleware: string): boolean {
  return OPEN.test(wordsOf(middleware));
}

/** By its path or its handler's name, it is a route that applications leave open on purpose. */
export function isUsuallyOpen(route: string): boolean {
  const words = wordsOf(route);
  return OPEN_PATH.test(words) && (/\blog ?(in|out)\b/.test(words) || !/\b(admin|id)\b/.test(words));
}
