//! Going on in the tree-walker from the middle of a loop or function.

use crate::error::{At, Result};
use crate::interp::Interpreter;
use crate::interp::code::{Loop, Stmt, StmtKind};
use crate::interp::exec::Flow;
use crate::interp::loops::Progress;

/// A statement, and how far it has come.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub id: u32,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Start,
    Ran(Flow),
    /// An `if` or `switch` has chosen this branch.
    Chose(usize),
    /// A loop is between two passes.
    BeforePass,
    /// A loop has begun a pass, or has found that there is none.
    Began(bool),
}

fn position_of(block: &[Stmt], id: u32) -> usize {
    block.partition_point(|stmt| stmt.end_id <= id)
}

fn branch_holding(stmt: &Stmt, id: u32) -> &[Stmt] {
    let mut branches = (0..stmt.branch_count()).map(|k| stmt.branch(k));
    branches
        .find(|branch| branch.last().is_some_and(|last| id < last.end_id))
        .expect("the statement is inside")
}

pub fn find_statement(mut block: &[Stmt], id: u32) -> &Stmt {
    loop {
        let stmt = &block[position_of(block, id)];
        if stmt.id == id {
            return stmt;
        }
        block = branch_holding(stmt, id);
    }
}

pub struct Resumption<'a> {
    pub point: Point,
    /// The progress of each loop around the point.
    pub progress_of: &'a dyn Fn(u32) -> Progress,
}

impl Interpreter {
    pub(super) fn resume_block(&mut self, block: &[Stmt], at: &Resumption) -> Result<Flow> {
        let position = position_of(block, at.point.id);
        match self.resume(&block[position], at)? {
            Flow::Next => self.exec_block(&block[position + 1..]),
            flow => Ok(flow),
        }
    }

    fn resume(&mut self, stmt: &Stmt, at: &Resumption) -> Result<Flow> {
        let own_stage = (stmt.id == at.point.id).then_some(at.point.stage);
        match (own_stage, &stmt.kind) {
            (Some(Stage::Start), _) => self.exec(stmt),
            (Some(Stage::Ran(flow)), _) => Ok(flow),
            (Some(Stage::Chose(branch)), _) => self.exec_block(stmt.branch(branch)),
            (_, StmtKind::Loop(looping)) => {
                match self.resume_pass(stmt, looping, at)?.ends_loop() {
                    Some(flow) => Ok(flow),
                    None => self
                        .continue_loop(stmt, looping, (at.progress_of)(stmt.id), false)
                        .at(stmt.span),
                }
            }
            _ => self.resume_block(branch_holding(stmt, at.point.id), at),
        }
    }

    /// Finishes the pass that a loop is in.
    pub(super) fn resume_pass(
        &mut self,
        stmt: &Stmt,
        looping: &Loop,
        at: &Resumption,
    ) -> Result<Flow> {
        match at.point.stage {
            _ if stmt.id != at.point.id => self.resume_block(&looping.body, at),
            Stage::Began(true) => self.exec_block(&looping.body),
            Stage::Began(false) => Ok(Flow::Break),
            _ => Ok(Flow::Next),
        }
    }
}
