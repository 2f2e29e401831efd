'use client';
import { useEffect, useState } from 'react';
import { signs } from '../signs.js';

export default function Page() {
  const [outcome, setOutcome] = useState();
  useEffect(() => {
    signs().then(String, String).then(setOutcome);
  }, []);
  return outcome ? <output>{outcome}</output> : null;
}
