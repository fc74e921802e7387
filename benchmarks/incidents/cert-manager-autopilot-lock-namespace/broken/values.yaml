installCRDs: true
