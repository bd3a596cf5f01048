//! Jupyter's messages as ZeroMQ frames: routing, a delimiter, a signature and four JSON parts.

use bytes::Bytes;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value as Json, json};
use sha2::Sha256;
use uuid::Uuid;

const DELIMITER: &[u8] = b"<IDS|MSG>";
pub const PROTOCOL_VERSION: &str = "5.3";

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Leads a reply back to the sender.
    routing: Vec<Bytes>,
    header: Json,
    pub content: Json,
}

impl Request {
    pub fn kind(&self) -> &str {
        self.header["msg_type"].as_str().unwrap_or_default()
    }

    pub fn reply_kind(&self) -> String {
        self.kind().replace("_request", "_reply")
    }

    pub fn code(&self) -> &str {
        self.content["code"].as_str().unwrap_or_default()
    }
}

#[derive(Clone)]
pub struct Wire {
    /// `None` if the connection file's key is empty, which turns signatures off.
    signer: Option<Hmac<Sha256>>,
    session: String,
}

impl Wire {
    pub fn new(key: &str) -> Wire {
        Wire {
            signer: Hmac::new_from_slice(key.as_bytes())
                .ok()
                .filter(|_| !key.is_empty()),
            session: Uuid::new_v4().to_string(),
        }
    }

    fn digest(&self, parts: &[Bytes]) -> Option<Hmac<Sha256>> {
        let mut signer = self.signer.clone()?;
        parts.iter().for_each(|part| signer.update(part));
        Some(signer)
    }

    /// `None` if the message is malformed or its signature is wrong.
    pub fn decode(&self, frames: &[Bytes]) -> Option<Request> {
        let (routing, rest) = frames.split_at(frames.iter().position(|frame| frame == DELIMITER)?);
        let (signature, parts) = (rest.get(1)?, rest.get(2..6)?);
        if let Some(digest) = self.digest(parts) {
            digest.verify_slice(&hex::decode(signature).ok()?).ok()?;
        }
        Some(Request {
            routing: routing.to_vec(),
            header: serde_json::from_slice(&parts[0]).ok()?,
            content: serde_json::from_slice(&parts[3]).ok()?,
        })
    }

    /// A message that follows from `parent`.
    pub fn encode(&self, parent: &Request, kind: &str, content: &Json) -> Vec<Bytes> {
        let header = json!({
            "msg_id": Uuid::new_v4().to_string(),
            "session": self.session,
            "username": "kernel",
            "date": format!("{:.6}", jiff::Timestamp::now()),
            "msg_type": kind,
            "version": PROTOCOL_VERSION,
        });
        let parts = [&header, &parent.header, &json!({}), content]
            .map(|part| Bytes::from(part.to_string()));
        let signature = self
            .digest(&parts)
            .map(|digest| hex::encode(digest.finalize().into_bytes()));
        let start = [Bytes::from(DELIMITER), signature.unwrap_or_default().into()];
        parent
            .routing
            .iter()
            .cloned()
            .chain(start)
            .chain(parts)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_intact_messages_with_the_right_key_are_read() {
        let wire = Wire::new("secret");
        let frames = wire.encode(
            &Request::default(),
            "execute_request",
            &json!({"code": "1"}),
        );
        let request = wire.decode(&frames).expect("it is signed");
        assert_eq!((request.kind(), request.code()), ("execute_request", "1"));
        assert!(Wire::new("other").decode(&frames).is_none());
        assert!(wire.decode(&frames[..5]).is_none());
        for (position, forged) in [(1, ""), (5, r#"{"code":"2"}"#)] {
            let mut changed = frames.clone();
            changed[position] = forged.into();
            assert!(wire.decode(&changed).is_none());
        }
    }
}
