import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var ContextOverflow=class extends Error{constructor(message,contextTokens){super(message);this.contextTokens=contextTokens}contextTokens},ToolsUnsupported=class extends Error{};export{ContextOverflow,ToolsUnsupported};
