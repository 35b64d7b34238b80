import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{digestOf,download,hubHeaders,hubRefusal,hubUrl,sizeText}from"./chunk-P5CJDWOL.js";import"./chunk-6U3DFM6F.js";import"./chunk-SORVOMMK.js";export{digestOf,download,hubHeaders,hubRefusal,hubUrl,sizeText};
