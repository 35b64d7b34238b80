import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var ReviewError=class extends Error{constructor(message,remedy,options){super(message,options);this.remedy=remedy}remedy},UsageError=class extends ReviewError{};function messageOf(error){return error instanceof Error?error.message:String(error)}export{ReviewError,UsageError,messageOf};
