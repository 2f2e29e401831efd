/** Makes this runtime deny having ML-DSA, if it has it, so that `install()` puts ours in its place. */
export function hideNativeMlDsa() {
  const isMlDsa = (algorithm) => /^ML-DSA/i.test(algorithm?.name ?? algorithm);
  const { supports } = SubtleCrypto;
  if (supports) {
    SubtleCrypto.supports = (operation, algorithm, ...rest) =>
      !isMlDsa(algorithm) && supports.call(SubtleCrypto, operation, algorithm, ...rest);
  }
  const { generateKey } = SubtleCrypto.prototype;
  SubtleCrypto.prototype.generateKey = async function (algorithm, ...rest) {
    if (isMlDsa(algorithm)) throw new DOMException('Unrecognized algorithm', 'NotSupportedError');
    return generateKey.call(this, algorithm, ...rest);
  };
}
