// What the draft adds to the types of crypto.subtle. Each method is restated whole, and not just for
// ML-DSA, because `bind` and `Parameters` see only the last overload.

type Data = ArrayBuffer | ArrayBufferView;
type BinaryFormat = 'raw' | 'spki' | 'pkcs8' | 'raw-public' | 'raw-seed';
type Format = BinaryFormat | 'jwk';
type Usages = Iterable<CryptoKey extends { usages: (infer Usage)[] } ? Usage : string>;
// biome-ignore lint/suspicious/noExplicitAny: it stands for Node's own JsonWebKey
type Jwk<Known> = keyof Known extends never ? Record<string, any> : Known;

type MlDsaParams = { name: string; context?: Data };
type SignParams = string | Algorithm | RsaPssParams | EcdsaParams | MlDsaParams;
type WrapParams = string | Algorithm | RsaOaepParams | AesCtrParams | AesCbcParams | AesGcmParams;
type KeyParams =
  | string
  | Algorithm
  | RsaHashedImportParams
  | EcKeyImportParams
  | HmacImportParams
  | AesKeyAlgorithm;

declare global {
  // These add nothing to the DOM's, and make the names exist without it.
  interface Algorithm {}
  interface AesCbcParams {}
  interface AesCtrParams {}
  interface AesGcmParams {}
  interface AesKeyAlgorithm {}
  interface CryptoKey {}
  interface EcdsaParams {}
  interface EcKeyImportParams {}
  interface HmacImportParams {}
  interface JsonWebKey {}
  interface RsaHashedImportParams {}
  interface RsaOaepParams {}
  interface RsaPssParams {}

  interface SubtleCrypto {
    sign(algorithm: SignParams, key: CryptoKey, data: Data): Promise<ArrayBuffer>;
    verify(algorithm: SignParams, key: CryptoKey, signature: Data, data: Data): Promise<boolean>;
    importKey(
      format: 'jwk',
      data: JsonWebKey,
      algorithm: KeyParams,
      extractable: boolean,
      usages: Usages,
    ): Promise<CryptoKey>;
    importKey(
      format: BinaryFormat,
      data: Data,
      algorithm: KeyParams,
      extractable: boolean,
      usages: Usages,
    ): Promise<CryptoKey>;
    exportKey(format: 'jwk', key: CryptoKey): Promise<Jwk<JsonWebKey>>;
    exportKey(format: BinaryFormat, key: CryptoKey): Promise<ArrayBuffer>;
    exportKey(format: Format, key: CryptoKey): Promise<ArrayBuffer | JsonWebKey>;
    wrapKey(
      format: Format,
      key: CryptoKey,
      wrappingKey: CryptoKey,
      cipher: WrapParams,
    ): Promise<ArrayBuffer>;
    unwrapKey(
      format: Format,
      wrapped: Data,
      unwrappingKey: CryptoKey,
      cipher: WrapParams,
      algorithm: KeyParams,
      extractable: boolean,
      usages: Usages,
    ): Promise<CryptoKey>;
    /** Outside Node, only where the runtime has the method itself. */
    getPublicKey(key: CryptoKey, usages: Usages): Promise<CryptoKey>;
  }
}

// Node's types have an interface of their own, and overloads merge only where they are written out.
declare module 'crypto' {
  namespace webcrypto {
    interface SubtleCrypto {
      sign(
        algorithm: string | Algorithm | RsaPssParams | EcdsaParams | MlDsaParams,
        key: CryptoKey,
        data: Data,
      ): Promise<ArrayBuffer>;
      verify(
        algorithm: string | Algorithm | RsaPssParams | EcdsaParams | MlDsaParams,
        key: CryptoKey,
        signature: Data,
        data: Data,
      ): Promise<boolean>;
      importKey(
        format: 'jwk',
        data: JsonWebKey,
        algorithm: KeyParams,
        extractable: boolean,
        usages: Usages,
      ): Promise<CryptoKey>;
      importKey(
        format: BinaryFormat,
        data: Data,
        algorithm: KeyParams,
        extractable: boolean,
        usages: Usages,
      ): Promise<CryptoKey>;
      exportKey(format: 'jwk', key: CryptoKey): Promise<JsonWebKey>;
      exportKey(format: BinaryFormat, key: CryptoKey): Promise<ArrayBuffer>;
      exportKey(format: Format, key: CryptoKey): Promise<ArrayBuffer | JsonWebKey>;
      wrapKey(
        format: Format,
        key: CryptoKey,
        wrappingKey: CryptoKey,
        cipher: WrapParams,
      ): Promise<ArrayBuffer>;
      unwrapKey(
        format: Format,
        wrapped: Data,
        unwrappingKey: CryptoKey,
        cipher: WrapParams,
        algorithm: KeyParams,
        extractable: boolean,
        usages: Usages,
      ): Promise<CryptoKey>;
      /** Outside Node, only where the runtime has the method itself. */
      getPublicKey(key: CryptoKey, usages: Usages): Promise<CryptoKey>;
    }
  }
}

export {};
