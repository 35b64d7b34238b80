import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{installed}from"./chunk-AJWTZXPE.js";import"./chunk-V4FZX3SB.js";var folder=installed.get("@node-llama-cpp/linux-riscv64"),getBinsDir=()=>({binsDir:folder&&folder+"/bins",packageVersion:"3.21.1"});export{getBinsDir};
