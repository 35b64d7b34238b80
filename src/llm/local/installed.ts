/** Each platform package's folder. The bundle makes node-llama-cpp look here instead of in node_modules. */
export const installed = new Map<string, string>();
