// Package e2e tests the built collector and command line from outside.
// `make test` builds them and runs the tests here. Those in folders below need
// more time or another program, and have a build tag and a make target each.
package e2e
