//! The four crates behind one interface. Each draws fresh randomness for a signature, as we do.
use rand_core::{OsRng, RngCore};

pub struct KeyPair {
    pub private: Vec<u8>,
    pub public: Vec<u8>,
}

/// From a message to its signature.
pub type Sign = Box<dyn FnMut(&[u8]) -> Vec<u8>>;
/// From a signature and a message to the verdict.
pub type Verify = Box<dyn Fn(&[u8], &[u8]) -> bool>;

/// Importing a key gives whatever the crate keeps of it. Only fn-dsa keeps it unpacked.
pub struct Peer {
    pub generate: fn() -> KeyPair,
    pub import_private: fn(&[u8]) -> Sign,
    pub import_public: fn(&[u8]) -> Verify,
}

fn key_pair(private: &[u8], public: &[u8]) -> KeyPair {
    KeyPair { private: private.to_vec(), public: public.to_vec() }
}

fn random_seed() -> [u8; 32] {
    let mut seed = [0; 32];
    OsRng.fill_bytes(&mut seed);
    seed
}

macro_rules! aws_lc {
    ($signing:ident, $verifying:ident) => {{
        use aws_lc_rs::encoding::AsRawBytes;
        use aws_lc_rs::signature::{KeyPair, ParsedPublicKey, PqdsaKeyPair, $signing, $verifying};
        Peer {
            generate: || {
                let pair = PqdsaKeyPair::generate(&$signing).unwrap();
                let private = pair.private_key().as_raw_bytes().unwrap();
                key_pair(private.as_ref(), pair.public_key().as_ref())
            },
            import_private: |bytes| {
                let key = PqdsaKeyPair::from_raw_private_key(&$signing, bytes).unwrap();
                Box::new(move |message| {
                    let mut signature = vec![0; $signing.signature_len()];
                    key.sign(message, &mut signature).unwrap();
                    signature
                })
            },
            import_public: |bytes| {
                let key = ParsedPublicKey::new(&$verifying, bytes).unwrap();
                Box::new(move |signature, message| key.verify_sig(message, signature).is_ok())
            },
        }
    }};
}

macro_rules! libcrux {
    ($set:ident) => {{
        use libcrux_ml_dsa::{MLDSASignature, MLDSASigningKey, MLDSAVerificationKey, $set};
        Peer {
            generate: || {
                let pair = $set::generate_key_pair(random_seed());
                key_pair(pair.signing_key.as_slice(), pair.verification_key.as_slice())
            },
            import_private: |bytes| {
                let key = MLDSASigningKey::new(bytes.try_into().unwrap());
                Box::new(move |message| {
                    let signature = $set::sign(&key, message, b"", random_seed()).unwrap();
                    signature.as_slice().to_vec()
                })
            },
            import_public: |bytes| {
                let key = MLDSAVerificationKey::new(bytes.try_into().unwrap());
                Box::new(move |signature, message| {
                    let signature = MLDSASignature::new(signature.try_into().unwrap());
                    $set::verify(&key, message, b"", &signature).is_ok()
                })
            },
        }
    }};
}

macro_rules! fn_dsa {
    ($logn:literal, $generator:ident, $signing:ident, $verifying:ident) => {{
        use fn_dsa::{DOMAIN_NONE, HASH_ID_RAW, KeyPairGenerator, SigningKey, VerifyingKey};
        Peer {
            generate: || {
                let mut private = vec![0; fn_dsa::sign_key_size($logn)];
                let mut public = vec![0; fn_dsa::vrfy_key_size($logn)];
                fn_dsa::$generator::default().keygen($logn, &mut OsRng, &mut private, &mut public);
                KeyPair { private, public }
            },
            import_private: |bytes| {
                let mut key = fn_dsa::$signing::decode(bytes).unwrap();
                Box::new(move |message| {
                    let mut signature = vec![0; fn_dsa::signature_size($logn)];
                    key.sign(&mut OsRng, &DOMAIN_NONE, &HASH_ID_RAW, message, &mut signature)
                        .unwrap();
                    signature
                })
            },
            import_public: |bytes| {
                let key = fn_dsa::$verifying::decode(bytes).unwrap();
                Box::new(move |signature, message| {
                    key.verify(signature, &DOMAIN_NONE, &HASH_ID_RAW, message)
                })
            },
        }
    }};
}

macro_rules! pqcrypto {
    ($set:ident) => {{
        use pqcrypto_falcon::$set;
        use pqcrypto_traits::sign::{DetachedSignature, PublicKey, SecretKey};
        Peer {
            generate: || {
                let (public, private) = $set::keypair();
                key_pair(private.as_bytes(), public.as_bytes())
            },
            import_private: |bytes| {
                let key = SecretKey::from_bytes(bytes).unwrap();
                Box::new(move |message| $set::detached_sign(message, &key).as_bytes().to_vec())
            },
            import_public: |bytes| {
                let key = PublicKey::from_bytes(bytes).unwrap();
                Box::new(move |signature, message| {
                    let signature = DetachedSignature::from_bytes(signature).unwrap();
                    $set::verify_detached_signature(&signature, message, &key).is_ok()
                })
            },
        }
    }};
}

pub fn find(name: &str, set: &str) -> Option<Peer> {
    Some(match (name, set) {
        ("aws-lc-rs", "ML-DSA-44") => aws_lc!(ML_DSA_44_SIGNING, ML_DSA_44),
        ("aws-lc-rs", "ML-DSA-65") => aws_lc!(ML_DSA_65_SIGNING, ML_DSA_65),
        ("aws-lc-rs", "ML-DSA-87") => aws_lc!(ML_DSA_87_SIGNING, ML_DSA_87),
        ("libcrux-ml-dsa", "ML-DSA-44") => libcrux!(ml_dsa_44),
        ("libcrux-ml-dsa", "ML-DSA-65") => libcrux!(ml_dsa_65),
        ("libcrux-ml-dsa", "ML-DSA-87") => libcrux!(ml_dsa_87),
        ("fn-dsa", "Falcon-512") => fn_dsa!(9, KeyPairGenerator512, SigningKey512, VerifyingKey512),
        ("fn-dsa", "Falcon-1024") => {
            fn_dsa!(10, KeyPairGenerator1024, SigningKey1024, VerifyingKey1024)
        }
        ("pqcrypto-falcon", "Falcon-512") => pqcrypto!(falcon512),
        ("pqcrypto-falcon", "Falcon-1024") => pqcrypto!(falcon1024),
        _ => return None,
    })
}
